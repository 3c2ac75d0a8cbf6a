"""
Chromium 87, as Qt WebEngine 5.15 has it: one empty window, to be driven through QTWEBENGINE_REMOTE_DEBUGGING.

Keys sent that way are never delivered, so it types the ASCII that comes on its standard input, and prints a dot for
each key. It ends when that input does.
"""

import os
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


def type_a_key() -> None:
    key = os.read(0, 1).decode()
    if key:
        QTest.keyClicks(view.focusProxy(), key)
        print(".", end="", flush=True)
    else:
        application.quit()


application = QApplication(sys.argv)
# A profile with no name keeps nothing on disk.
profile = QWebEngineProfile()
view = QWebEngineView()
view.setPage(QWebEnginePage(profile, view))
view.resize(int(sys.argv[1]), int(sys.argv[2]))
view.load(QUrl("about:blank"))
view.show()
keyboard = QSocketNotifier(0, QSocketNotifier.Read)
keyboard.activated.connect(type_a_key)
application.exec()
