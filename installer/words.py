"""What the installer says. It cannot use Secha's catalogues, which it has yet to install.

This file must load on any Python 3, so that an old one can be told that it is too old.
"""

import locale
import os
import sys

WORDS = {
    "old": ("Secha needs Python 3.11 or newer.", "Для «Сечи» нужен Python 3.11 или новее."),
    "new": (
        "This Python is newer than any that Secha knows, so it takes the newest libraries.",
        "Этот Python новее всех, что знает «Сеча», поэтому библиотеки берутся самые свежие.",
    ),
    "installing": (
        "Installing Secha. This is done once, and needs the internet.",
        "«Сеча» устанавливается. Это делается один раз; нужен интернет.",
    ),
    "waiting": (
        "Secha is being installed in another window. Waiting for it…",
        "«Сеча» устанавливается в другом окне. Ждём…",
    ),
    "environment": ("Making a place for it in .venv", "Готовится папка .venv"),
    "tools": ("Fetching the build's tools", "Загружаются средства сборки"),
    "compiler": ("Fetching a compiler (100 MB)", "Загружается компилятор (100 МБ)"),
    "engine": ("Compiling the engine", "Компилируется движок"),
    "libraries": ("Fetching the libraries", "Загружаются библиотеки"),
    "secha": ("Putting it in place", "Установка завершается"),
    "seconds": ("about {} s left", "осталось около {} с"),
    "minutes": ("about {} min left", "осталось около {} мин"),
    "stopped": (
        "Stopped. The next start will go on from here.",
        "Остановлено. Следующий запуск продолжит с этого места.",
    ),
    "failed": (
        "The installation failed; the cause is above. The next start will go on from here.",
        "Установка не удалась; причина выше. Следующий запуск продолжит с этого места.",
    ),
    "unfetched": (
        "The download failed; the cause is above. Check the connection, then start Secha again.",
        "Загрузка не удалась; причина выше. Проверьте соединение и запустите «Сечу» снова.",
    ),
    "unwritable": (
        "Secha cannot be installed here: {}",
        "Здесь установить «Сечу» не удаётся: {}",
    ),
    "no venv": (
        "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv python3-dev",
        "У этого Python нет pip. В Debian и Ubuntu: sudo apt install python3-venv python3-dev",
    ),
    "again": (
        "To try again: python run.py install",
        "Попробовать снова: python run.py install",
    ),
}


def language() -> str:
    """As Secha itself would choose: by `--lang`, `SECHA_LANG`, then the locale."""
    words = " ".join(sys.argv).replace("--lang=", "--lang ").split()
    asked = words[words.index("--lang") + 1 :][:1] if "--lang" in words else []
    settings = [os.environ.get(name) for name in ("SECHA_LANG", "LC_ALL", "LC_MESSAGES", "LANG")]
    chosen = next(filter(None, [*asked, *settings]), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if chosen.lower().startswith("ru") else "en"


def word(name: str, *values: object) -> str:
    return WORDS[name][language() == "ru"].format(*values)


def tell(name: str, *values: object) -> None:
    print(word(name, *values), file=sys.stderr, flush=True)
