"""The pages under c/<campaign_id>/ that are about the campaign itself and its people."""

from django.urls import path

from campaign.views import campaigns, invitations, members

app_name = "campaign"

urlpatterns = [
    path("settings/", campaigns.settings, name="settings"),
    path("settings/archive/", campaigns.archive, {"archived": True}, name="archive"),
    path("settings/unarchive/", campaigns.archive, {"archived": False}, name="unarchive"),
    path("settings/delete/", campaigns.delete, name="delete"),
    path("members/", members.members, name="members"),
    path("members/<slug:member_id>/role/", members.change_role, name="change_role"),
    path("members/<slug:member_id>/remove/", members.remove, name="remove_member"),
    path("leave/", members.leave, name="leave"),
    path("invitations/new/", invitations.invite, name="invite"),
    path("invitations/<slug:invitation_id>/revoke/", invitations.revoke, name="revoke_invitation"),
]
