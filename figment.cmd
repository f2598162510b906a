@echo off
rem Runs Figment from a checkout, building it first if need be. FIGMENT_OPTS holds options for Java, such as -Xmx1g.
setlocal
set "FIGMENT_ROOT=%~dp0."

set "jdk="
call :consider "%JAVA_HOME%"
for %%j in (javac.exe) do call :consider "%%~dp$PATH:j.."
for %%v in (Java "Eclipse Adoptium" Microsoft Zulu) do for /d %%j in ("%ProgramFiles%\%%~v\*") do call :consider "%%~j"
for /d %%j in ("%USERPROFILE%\.jdks\*") do call :consider "%%~j"
if not defined jdk (
    echo figment: JDK 25 was not found. Install it from https://adoptium.net, or set JAVA_HOME to it. 1>&2
    exit /b 1
)
set "JAVA_HOME=%jdk%"

pushd "%FIGMENT_ROOT%"
powershell -NoProfile -Command "$built = Get-Item target\built -ErrorAction Ignore; exit [int](-not $built -or @(Get-ChildItem pom.xml, resources, src\main -Recurse | Where-Object LastWriteTime -gt $built.LastWriteTime).Count -gt 0)"
if errorlevel 1 call :build
if errorlevel 1 (
    popd
    exit /b 1
)
rem Maven writes these files in UTF-8, and "for /f" decodes them with the console's code page.
for /f "tokens=2 delims=:." %%c in ('chcp ^<nul') do set "codepage=%%c"
chcp 65001 <nul >nul
for /f "delims=" %%p in (target\module-path) do set "modules=%%p"
for /f "delims=" %%p in (target\class-path) do set "classes=%%p"
chcp %codepage% <nul >nul
popd

"%JAVA_HOME%\bin\java" --module-path "%modules%" "@%FIGMENT_ROOT%\.mvn\java.options" "-Dfigment.home=%FIGMENT_ROOT%" %FIGMENT_OPTS% -cp "%FIGMENT_ROOT%\target\figment.jar;%classes%" figment.Main %*
exit /b %errorlevel%

:consider
if defined jdk exit /b
if not exist "%~1\bin\javac.exe" exit /b
findstr /r /c:"^JAVA_VERSION=.2[5-9]" /c:"^JAVA_VERSION=.[3-9][0-9]" "%~1\release" >nul 2>&1 && set "jdk=%~f1"
exit /b

:build
where /q mvn
if errorlevel 1 (
    echo figment: Maven was not found. Install it from https://maven.apache.org. 1>&2
    exit /b 1
)
echo Building Figment... 1>&2
call mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package 1>&2
if errorlevel 1 exit /b 1
echo.>target\built
exit /b 0
