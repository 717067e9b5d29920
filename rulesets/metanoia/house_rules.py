"""No ruling needs a setting, since the GM can override any number."""

from pydantic import BaseModel


class HouseRules(BaseModel):
    pass
