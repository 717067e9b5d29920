"""Who gets in. A co-GM goes wherever the GM does, unless the page is the OWNER's."""

OWNER = {"gm"}
GM = OWNER | {"co_gm"}
MEMBERS = GM | {"player"}
USERS = MEMBERS | {"outsider", "stranger"}
ANYONE = USERS | {"visitor"}
HOST = {"gm"}
