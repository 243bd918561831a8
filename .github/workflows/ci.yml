name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm

      - name: Install system packages (Linux)
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb xauth libgtk-3-0t64 libnss3 libasound2t64 libgbm1 \
            ffmpeg fontconfig fonts-noto-core fonts-noto-color-emoji fakeroot p7zip-full
          # Ubuntu denies an uninstalled Electron the user namespaces that its sandbox needs.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install ffmpeg for the test clips (macOS)
        if: runner.os == 'macOS'
        run: brew install ffmpeg
      - name: Install ffmpeg for the test clips (Windows)
        if: runner.os == 'Windows'
        run: choco install ffmpeg-full --no-progress

      - run: npm run lint
      - name: Cache Electron
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/electron
            ~/Library/Caches/electron
            ~/AppData/Local/electron/Cache
          key: electron-${{ runner.os }}-${{ hashFiles('package-lock.json') }}
      - run: npx install-electron
      - run: npm test
      - run: npm run test:installed
      - run: npm run make
      - name: Verify the signature and the command line in the disk image (macOS)
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -readonly -nobrowse -mountpoint "$RUNNER_TEMP/image" out/make/*.dmg
          app="$RUNNER_TEMP/image/Persona Studio.app"
          codesign --verify --deep --strict --verbose=2 "$app"
          "$app/Contents/Resources/bin/persona-studio" inspect fixtures/samples/rolecall/twin-card.png
          hdiutil detach "$RUNNER_TEMP/image"
      - name: Install, and run the command line (Windows)
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait -ArgumentList /S (Get-Item out/make/*.exe).FullName
          & "$env:LOCALAPPDATA/Microsoft/WindowsApps/persona-studio.cmd" inspect fixtures/samples/rolecall/twin-card.png

      - uses: actions/upload-artifact@v4
        with:
          name: persona-studio-${{ runner.os }}
          path: |
            out/make/**/*.deb
            out/make/*.tar.gz
            out/make/*.AppImage
            out/make/*.exe
            out/make/*.dmg
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results

  oldest-node:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
          cache: npm
      - run: npm run build
      - run: node dist/cli.js convert fixtures/samples/rolecall/twin-card.json --to card-png --out out
