from tests.characters.party import make_character
from tests.urls.roles import GM, MEMBERS

ACCESS = {
    "inventory:add": MEMBERS,
    "inventory:catalogue": MEMBERS,
    "inventory:delete": MEMBERS,
    "inventory:delete_own": GM,
    "inventory:edit": MEMBERS,
    "inventory:give": MEMBERS,
    "inventory:item": MEMBERS,
    "inventory:merge": MEMBERS,
    "inventory:move": MEMBERS,
    "inventory:own_form": GM,
    "inventory:quantity": MEMBERS,
    "inventory:save_own": GM,
    "inventory:split": MEMBERS,
    "inventory:stash": MEMBERS,
    "inventory:use": MEMBERS,
    "inventory:wear": MEMBERS,
}


ARGUMENTS = {
    "holder_id": lambda cast: make_character(cast.player).public_id,
}
