appId: app.mcp-estate.desktop
productName: mcp-estate
directories:
  output: release
files:
  - dist
  - "!node_modules/better-sqlite3-v12"
  - "!node_modules/better-sqlite3/{deps,src}"
# The core, ripgrep and native modules have to be real files.
asar: false
# better-sqlite3 13 is built on Node-API, so one binary serves Node and Electron.
npmRebuild: false
icon: electron/icon.png
publish: null
mac:
  category: public.app-category.developer-tools
  target: dmg
win:
  target: nsis
linux:
  category: Development
  # Ubuntu 24.04's sandbox rules abort an AppImage.
  target: deb
  maintainer: The mcp-estate maintainers
