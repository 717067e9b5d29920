from campaign.chronicle.changes import Change
from campaign.house_rules.models import Rulebook
from campaign.models import Campaign
from rulesets.core.events import Event
from rulesets.core.house_rules import Setting, settings_of
from rulesets.core.inputs import in_words
from rulesets.core.refusal import Refusal


def settings_in(campaign: Campaign) -> dict[str, Setting]:
    return settings_of(campaign.rules.house_rules, campaign.house_rules)


def set_house_rule(change: Change, key: str, typed: str | None) -> None:
    """Set one house rule as typed or, given None, back to its default."""
    campaign = change.campaign
    setting = settings_in(campaign).get(key)
    if setting is None:
        raise Refusal(f"{campaign.rules.name} has no such house rule.")
    value = setting.usual if typed is None else setting.field.read(typed)
    if value == setting.field.default:
        return
    # Made outside the change, so that undoing the first setting doesn't remove the record.
    Rulebook.objects.update_or_create(campaign=campaign, defaults={"chosen": campaign.house_rules})
    chosen = {**campaign.house_rules, key: value}
    if value == setting.usual:
        del chosen[key]
    change.load(Rulebook.objects).chosen = campaign.house_rules = chosen
    now = in_words(setting.field, value)
    text = f"“{setting.field.label}” goes from {setting.present_words} to {now}."
    change.tell(Event(kind="house_rule", text=text, house_rule=True))
