@echo off
rem Double-click to start the dealer and its desk. Ctrl-C stops them.
setlocal
title rpbot
cd /d "%~dp0.."

set "PYTHON=py -3"
%PYTHON% --version >nul 2>&1 || set "PYTHON=python"
%PYTHON% --version >nul 2>&1 || goto no_python

%PYTHON% start.py init || goto done
%PYTHON% start.py run --wait-for-login && goto done
rem If the bot cannot start, the desk shows why.
%PYTHON% start.py desk
goto done

:no_python
echo rpbot needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again.

:done
pause
