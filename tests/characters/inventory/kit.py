"""Gear over HTTP. Items go by their names."""

from django.urls import reverse

from campaign.chronicle.undo import undo
from campaign.models import Campaign
from characters.inventory.holders import read_holder
from tests.entries import last_entry


class Bag:
    """One holder's gear, as one member handles it."""

    def __init__(self, client, member, holder_id):
        self.client, self.member, self.id = client, member, holder_id

    @property
    def holder(self):
        return read_holder(Campaign.objects.get(pk=self.member.campaign_id), self.id)

    @property
    def counts(self):
        return sorted((item.name, item.quantity) for item in self.holder.gear.values())

    @property
    def load(self):
        return self.holder.creature.burden().amount

    def ref(self, name):
        holder = self.holder
        return next(holder.ref(key) for key, item in holder.gear.items() if item.name == name)

    def __getitem__(self, name):
        return next(item for item in self.holder.gear.values() if item.name == name)

    def url(self, command):
        return reverse(f"inventory:{command}", args=[self.member.campaign.public_id, self.id])

    def post(self, command, **data):
        return self.client.post(self.url(command), data, headers={"HX-Request": "true"})

    def attempt(self, command, name, **data):
        return self.post(command, item=self.ref(name), **data)

    def do(self, command, name, **data):
        response = self.attempt(command, name, **data)
        assert response.status_code == 204, response.text

    def add(self, *names, quantity=1):
        for name in names:
            response = self.post("add", listing=name, quantity=quantity)
            assert response.status_code == 200, response.text

    def pack(self, name, container):
        self.do("move", name, into=self.ref(container))


def undo_last(gm):
    undo(gm, last_entry(gm.campaign).public_id)
