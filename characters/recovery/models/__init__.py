from characters.recovery.models.drift import DriftLine, Threshold
from characters.recovery.models.rests import Dream, RestRequest
from characters.recovery.models.schedule import Job, Run

__all__ = ["Dream", "DriftLine", "Job", "RestRequest", "Run", "Threshold"]
