@echo off
rem Double-click to host a table. With arguments, this is the `rollwire` command.
setlocal
title Rollwire
set "python=%~dp0python\python.exe"
set "PATH=%~dp0cloudflared;%PATH%"

if not exist "%python%" (
    echo Unpack the whole zip first: right-click it and choose Extract All.
    pause
    exit /b 1
)
if "%~1"=="" goto host
"%python%" -m rollwire.cli %*
exit /b %errorlevel%

:host
choice /m "Let phones and other computers on this network join"
if errorlevel 2 (set "ROLLWIRE_HOST=127.0.0.1") else (set "ROLLWIRE_HOST=0.0.0.0")
choice /m "Let players join over the internet, through a Cloudflare tunnel"
if errorlevel 2 (set "ROLLWIRE_SHARE=0") else (set "ROLLWIRE_SHARE=1")
echo Keep this window open while you play.
"%python%" -m rollwire.cli serve
if errorlevel 1 pause
