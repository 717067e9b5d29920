app_name = "nights"
urlpatterns = []
