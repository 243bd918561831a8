; Puts `persona-studio` into a folder that is on every user's PATH already, so the PATH itself is never edited.
!include WordFunc.nsh
!define COMMAND_FOLDER "$LOCALAPPDATA\Microsoft\WindowsApps"

!macro customInstall
  Push $0
  Push $1
  ; cmd.exe reads the file in the console's code page, so the user's name must not be spelt out in it.
  ${WordReplace} "$INSTDIR" "$LOCALAPPDATA" "%LOCALAPPDATA%" "+1" $1
  CreateDirectory "${COMMAND_FOLDER}"
  FileOpen $0 "${COMMAND_FOLDER}\persona-studio.cmd" w
  FileWrite $0 '@"$1\resources\bin\persona-studio.cmd" %*$\r$\n'
  FileClose $0
  Pop $1
  Pop $0
!macroend

!macro customUnInstall
  Delete "${COMMAND_FOLDER}\persona-studio.cmd"
!macroend
