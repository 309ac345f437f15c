"""What a client needs of translation: `say`, and the choice of language."""

from secha.core.languages import current_language, default_language, use_language
from secha.core.messages import say

__all__ = ["current_language", "default_language", "say", "use_language"]
