from campaign.nights.models import CalendarLink
from tests.campaign.nights.kit import started
from tests.urls.roles import ANYONE, GM, MEMBERS

ACCESS = {
    "nights:answer": MEMBERS,
    "nights:calendar": MEMBERS,
    "nights:cancel": GM,
    "nights:chronicle": MEMBERS,
    "nights:edit": GM,
    "nights:end": GM,
    "nights:ending": GM,
    "nights:extend": GM,
    "nights:list": MEMBERS,
    "nights:make_link": MEMBERS,
    "nights:new": GM,
    "nights:night": MEMBERS,
    "nights:older": MEMBERS,
    "nights:preview": GM,
    "nights:recap": GM,
    "nights:reinstate": GM,
    "nights:revoke_link": MEMBERS,
    "nights:start": GM,
    "nights:withdraw": GM,
    "nights_calendar": ANYONE,
}

ARGUMENTS = {
    "night_id": lambda cast: started(cast.gm).public_id,
    ("nights:older", "before"): lambda cast: cast.campaign.entries.latest("pk").public_id,
    ("nights_calendar", "token"): lambda cast: CalendarLink.objects.create(member=cast.gm).token,
}
