app_name = "forecast"
urlpatterns = []
