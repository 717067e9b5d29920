from tests.urls.roles import GM, MEMBERS, USERS

ACCESS = {
    "archive:export": GM,
    "archive:export_character": MEMBERS,
    "archive:export_copy": MEMBERS,
    "archive:give_place": GM,
    "archive:import_character": MEMBERS,
    "archive:page": MEMBERS,
    "archive:places": GM,
    "import_campaign": USERS,
}
ARGUMENTS = {}
