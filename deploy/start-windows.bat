@echo off
rem Double-click to start the dealer and its desk. Ctrl-C stops them.
setlocal
title rpbot
cd /d "%~dp0.."

rem The newest Python comes last: it may have no wheels of what rpbot needs.
set "PYTHON="
for %%P in ("py -3.14" "py -3.13" "py -3.12" "py -3.11" "py -3" "python") do (
    if not defined PYTHON %%~P --version >nul 2>&1 && set "PYTHON=%%~P"
)
if not defined PYTHON goto no_python

%PYTHON% start.py init >nul || goto done
%PYTHON% start.py run --wait-for-login && goto done
rem If the bot cannot start, the desk shows why.
%PYTHON% start.py desk
goto done

:no_python
echo rpbot needs Python 3.11 to 3.14. Install it from https://www.python.org/downloads/ and try again.

:done
pause
