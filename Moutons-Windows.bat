@echo off
rem Double-click this on Windows. It finds a fit Python, and keeps the window open on an error.
rem It keeps to ASCII, since consoles differ on everything else.
setlocal
title Moutons
set STATUS=1
if not exist "%~dp0run.py" goto zipped

rem The newest Python may have no ready-made libraries yet, so it comes last. Those for 32 bits have none.
set PYTHON=
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3.10" "py -3" "python" "python3") do call :try %%P 32
for %%P in ("py -3" "python") do call :try %%P 0
if not defined PYTHON goto missing

%PYTHON% "%~dp0run.py" %*
set STATUS=%ERRORLEVEL%
if %STATUS%==0 exit /b 0
goto stay

:try
if defined PYTHON exit /b
rem Without Python, "python" is the Store's stand-in, which fails here as it should.
call %~1 -c "import sys; sys.exit(0 if min(sys.version_info[:2], (3, 10)) == (3, 10) and sys.maxsize // 2**%2 else 1)" <nul >nul 2>nul
if %ERRORLEVEL%==0 set PYTHON=%~1
exit /b

:zipped
echo Extract the whole ZIP file first: right-click it, and choose Extract All.
echo Extrayez d'abord tout le fichier ZIP : clic droit, puis Extraire tout.
goto stay

:missing
echo Moutons needs Python 3.10 or newer. Get it from https://www.python.org/downloads/ and open this file again.
echo Moutons a besoin de Python 3.10 ou plus. Installez-le depuis https://www.python.org/downloads/ puis rouvrez ce fichier.

:stay
echo.
pause
exit /b %STATUS%
