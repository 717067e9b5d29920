app_name = "prep"
urlpatterns = []
