# Only wraps Forge's package (`--prepackaged`), so settings for packing, fuses and signing do nothing here.
appId: app.persona-studio
copyright: Persona Studio contributors
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: out/make
  buildResources: out/inputs/icons
publish: null
linux:
  target: [tar.gz, AppImage]
  executableName: persona-studio
  category: Office
appImage:
  # The default launcher entry passes --no-sandbox.
  executableArgs: []
win:
  target: nsis
nsis:
  include: scripts/packaging/installer.nsh
mac:
  target: dmg
