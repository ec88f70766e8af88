"""The bases of what the API takes and gives. A field's docstring describes it in the schema."""

from enum import Enum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


def one_of(values: type[Enum]) -> Any:
    """A field that lists its values in place, as the schema knows a type by its bare name."""
    return Field(json_schema_extra={"enum": [one.value for one in values]})


class Body(BaseModel):
    """What a client sends. A misspelt field is refused, not dropped."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", strict=True)


class Filters(BaseModel):
    """A query string's fields."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Reply(BaseModel):
    """What a client gets. `model_validate` takes only the named fields from a display object."""

    model_config = ConfigDict(
        use_attribute_docstrings=True,
        from_attributes=True,
        json_schema_serialization_defaults_required=True,
    )


class Error(Reply):
    """Why a request changed nothing."""

    code: str
    """Stable, for programs."""
    message: str
    """For people, in the account's language. Its wording may change."""
    values: dict[str, Any]
    """What the message speaks of, such as the unknown words or the fields at fault."""
