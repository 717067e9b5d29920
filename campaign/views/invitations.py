from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaign import limits, services
from campaign.access import even_if_archived, for_gm
from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import User
from campaign.accounts.requests import posted, sign_in_as
from campaign.addresses import SharedLink, shareable_url
from campaign.models import Invitation, Member, Role


@dataclass(frozen=True)
class InvitationLink(SharedLink):
    invitation: Invitation


def invitation_links(request: HttpRequest, member: Member) -> list[InvitationLink]:
    """The links that this member may hand out, newest first."""
    if not member.is_gm:
        return []
    return [
        InvitationLink(shareable_url(request, invitation.get_absolute_url()), invitation)
        for invitation in member.campaign.invitations.all()
    ]


@for_gm
@require_POST
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    limits.require_room_for_an_invitation(member.campaign)
    member.campaign.invitations.create()
    messages.success(request, "The new link is ready.")
    return redirect("campaign:members", member.campaign.public_id)


@for_gm
@even_if_archived
@require_POST
def revoke(request: HttpRequest, member: Member, invitation_id: str) -> HttpResponse:
    get_object_or_404(member.campaign.invitations, public_id=invitation_id).delete()
    messages.success(request, "That link no longer works. Those who used it keep their seats.")
    return redirect("campaign:members", member.campaign.public_id)


@never_cache
@sensitive_post_parameters("password")
def join(request: HttpRequest, token: str) -> HttpResponse:
    """One short form takes a newcomer from the link to their seat."""
    invitation = Invitation.objects.filter(token=token, campaign__archived_at=None).first()
    if invitation is None:
        return render(request, "campaign/invitation_gone.html", status=404)
    campaign = invitation.campaign

    form = None
    if isinstance(request.user, User):
        if campaign.members.filter(user=request.user).exists():
            return redirect(campaign)
        if request.method == "POST":
            return _take_seat(request, invitation, request.user)
    else:
        # Before the form, so that nobody makes an account for a seat that isn't there.
        limits.require_room_for_a_member(campaign)
        form = SignUpForm(posted(request))
        if user := form.create_user():
            sign_in_as(request, user)
            return _take_seat(request, invitation, user)

    gm = campaign.members.filter(role=Role.GM).first()
    return render(request, "campaign/join.html", {"joining": campaign, "gm": gm, "form": form})


def _take_seat(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    services.join(invitation, user)
    messages.success(request, f"Welcome to {invitation.campaign.name}.")
    return redirect("characters:mine", invitation.campaign.public_id)
