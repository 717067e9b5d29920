app_name = "bestiary"
urlpatterns = []
