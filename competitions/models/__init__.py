from competitions.models.competition import Competition, Entry
from competitions.models.pairing import Correction, Pairing
from competitions.models.season import Division, Place, Season

__all__ = ["Competition", "Correction", "Division", "Entry", "Pairing", "Place", "Season"]
