@echo off
rem Double-click this on Windows: it opens the table in a browser.
setlocal
title Secha
rem A bare Windows has a "python" that only opens the Store, so each is tried before it is used.
for %%P in ("py -3" "python" "python3") do (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
    if not errorlevel 1 (
        set "SECHA_PYTHON=%%~P"
        goto found
    )
)
chcp 65001 >nul
type "%~dp0installer\no-python.txt"
pause
exit /b 1

:found
%SECHA_PYTHON% "%~dp0run.py" serve %*
if errorlevel 1 pause
