@echo off
rem Finds Python @PYTHON@, and starts Torchfall with it. Arguments go to the game.
setlocal DisableDelayedExpansion
set "script=%~dp0start.py"
set status=1
if not exist "%script%" goto alone
if not exist "%~dp0contents.json" goto alone
rem Or else py tries to download a Python that it lacks.
set PYTHON_MANAGER_AUTOMATIC_INSTALL=false

set python=py -@PYTHON@
%python% -I "%script%" --suits >nul 2>&1 && goto found
set python=python
%python% -I "%script%" --suits >nul 2>&1 && goto found
set python=python@PYTHON@.exe
%python% -I "%script%" --suits >nul 2>&1 && goto found
set python="%LOCALAPPDATA%\Programs\Python\Python@PYTHON_DIGITS@\python.exe"
%python% -I "%script%" --suits >nul 2>&1 && goto found
set python="%ProgramFiles%\Python@PYTHON_DIGITS@\python.exe"
%python% -I "%script%" --suits >nul 2>&1 && goto found

echo This bundle needs Python @PYTHON@ for @SYSTEM@.
echo That Python was not found. Install it, or ask for a bundle that suits this computer.
goto failed

:alone
echo This starter needs the other files of its folder. Copy the whole folder.
goto failed

:found
%python% -I "%script%" %*
set status=%errorlevel%
if %status% equ 0 exit /b 0

:failed
rem With no arguments this may be a double-click, whose window would close on the message.
if "%~1"=="" pause
exit /b %status%
