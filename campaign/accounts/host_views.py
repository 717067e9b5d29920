"""The host's page: sign-up, and everyone's accounts."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.accounts import hosts
from campaign.accounts.forms import HostSettingsForm, ManageAccountForm
from campaign.accounts.models import HostSettings, User
from campaign.accounts.requests import SignedInRequest, posted
from campaign.addresses import SharedLink, shareable_url
from campaign.models import Member
from rulesets.core.refusal import Refusal

PAGE_SIZE = 25
LONGEST_SEARCH = 80

View = Callable[[SignedInRequest], HttpResponse]


def for_hosts(view: View) -> View:
    @login_required
    @wraps(view)
    def guard(request: SignedInRequest) -> HttpResponse:
        if not request.user.is_host:
            raise PermissionDenied("Only this server’s host can open that page.")
        return view(request)

    return guard


@for_hosts
def host(request: SignedInRequest) -> HttpResponse:
    form = HostSettingsForm(posted(request), instance=HostSettings.load())
    if form.is_valid():
        is_open = form.save().open_sign_up
        messages.success(request, "Sign-up is open." if is_open else "Sign-up is by invitation.")
        return redirect("accounts:host")
    sought = request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_SEARCH]
    context = {
        "form": form,
        "sought": sought,
        "longest_search": LONGEST_SEARCH,
        "paged": Paginator(_accounts(sought), PAGE_SIZE).get_page(request.GET.get("page")),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "accounts/host.html", context)


def _accounts(sought: str) -> QuerySet[User]:
    seats = Member.objects.select_related("campaign")
    people = User.objects.people()
    accounts = people.prefetch_related(Prefetch("memberships", seats)).order_by("username")
    for word in sought.split():
        accounts = accounts.filter(
            Q(username__contains=User.normalize_username(word))
            | Q(display_name__icontains=word)
            | Q(email__icontains=word)
            | Q(pk__in=seats.filter(campaign__name__icontains=word).values("user"))
        )
    return accounts


@never_cache
@for_hosts
@require_POST
def manage_account(request: SignedInRequest) -> HttpResponse:
    """Its query string is the list's, so that the host comes back to the same search and page."""
    kept = {key: request.GET[key][:LONGEST_SEARCH] for key in ("q", "page") if key in request.GET}
    back = reverse("accounts:host", query=kept)
    form = ManageAccountForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal("Choose an account, and what to do with it.")
        account, action = form.cleaned_data["account"], form.cleaned_data["action"]
        if action == "reset":
            link = SharedLink(shareable_url(request, hosts.reset_path(request.user, account)))
            context = {"account": account, "link": link, "back": back}
            return render(request, "accounts/reset_link.html", context)
        if action in ("enable", "disable"):
            hosts.set_active(request.user, account, action == "enable")
            outcome = "can sign in again" if account.is_active else "is shut out until enabled"
        else:
            hosts.set_host(request.user, account, action == "promote")
            outcome = "is now a host" if account.is_host else "is no longer a host"
        messages.success(request, f"{account} {outcome}.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(back)
