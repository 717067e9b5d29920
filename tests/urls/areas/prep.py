from tests.urls.roles import GM, MEMBERS

PLANNING = ("page", "rename", "copy", "read_notes", "write_notes", "hold_back", "call_in")
LOOTING = ("add_loot", "remove_loot", "lay_out", "split", "stash_all")
ACCESS = {f"prep:{name}": GM for name in PLANNING + LOOTING} | {"prep:give": MEMBERS}
ARGUMENTS = {"wave_id": lambda cast: "gone", "loot_id": lambda cast: "gone"}
