from tests.urls.roles import GM

ACCESS = {
    "forecast:beside": GM,
    "forecast:cancel": GM,
    "forecast:check": GM,
    "forecast:page": GM,
    "forecast:show": GM,
    "forecast:start": GM,
    "forecast:take_down": GM,
}
ARGUMENTS = {"beside": lambda cast: "unknown", "forecast_id": lambda cast: "unknown"}
