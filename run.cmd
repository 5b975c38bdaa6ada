@echo off
rem run [ARGS]   on Windows: install what is missing from conda-forge, build, and start pacefire.
rem It needs Visual Studio's C++ build tools, and micromamba, mamba or conda on the PATH.
setlocal
set "root=%~dp0"
set "prefix=%root%build\conda-env"
set "build_directory=%root%build\conda-release"
set "environment_file=%root%third_party\environment.yml"
set "log=%root%build\run.log"
if not exist "%root%build" mkdir "%root%build"

set tool=
for %%t in (conda mamba micromamba) do (
    call %%t --version >nul 2>nul
    if not errorlevel 1 set tool=%%t
)
if not defined tool (
    echo run: install micromamba, mamba or conda, and run this again 1>&2
    exit /b 1
)

if exist "%prefix%\environment.yml" fc /b "%environment_file%" "%prefix%\environment.yml" >nul && goto build
echo run: creating a conda-forge environment in build\conda-env 1>&2
if exist "%prefix%" rmdir /s /q "%prefix%"
call %tool% env create --yes --quiet --prefix "%prefix%" --file "%environment_file%" >"%log%" 2>&1
if errorlevel 1 goto failed
call %tool% install --yes --quiet --prefix "%prefix%" --channel conda-forge c-compiler cxx-compiler >"%log%" 2>&1
if errorlevel 1 goto failed
copy "%environment_file%" "%prefix%\environment.yml" >nul

:build
echo run: building 1>&2
rem The compiler activation selects a Visual Studio generator, platform and toolset. The preset overrides them.
call %tool% run --prefix "%prefix%" cmake -S "%root%." -B "%build_directory%" --preset release "-DCMAKE_PREFIX_PATH=%prefix:\=/%/Library" >"%log%" 2>&1
if errorlevel 1 goto failed
call %tool% run --prefix "%prefix%" cmake --build "%build_directory%" >"%log%" 2>&1
if errorlevel 1 goto failed

rem The program's DLLs are in the environment.
set "PATH=%prefix%\Library\bin;%prefix%;%PATH%"
"%build_directory%\pacefire.exe" %*
exit /b %errorlevel%

:failed
type "%log%" 1>&2
exit /b 1
