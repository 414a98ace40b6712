version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments:
            - allowed-packages: [github.com/sortie-engine/sortie/systems/script]
    staticcheck:
      dot-import-whitelist: [github.com/sortie-engine/sortie/systems/script]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|NewTimer|NewTicker|Tick)$
          msg: the simulation has no wall clock
        - pattern: ^rand\.
          pkg: ^(math|crypto)/rand(/v2)?$
          msg: draw from the system's own random stream
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Atan2|Sincos|Hypot|Exp|Log|Pow)$
          msg: float results differ between CPUs; use ecs/fixed
    depguard:
      # Imports run one way, as docs/architecture.md draws them. Go's own rule on
      # folders named internal does the rest.
      rules:
        ecs:
          files: ["**/ecs/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/components
            - pkg: github.com/sortie-engine/sortie/internal/rules
            - pkg: github.com/sortie-engine/sortie/systems
        components:
          files: ["**/components/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/systems
        simulation:
          files: ["**/ecs/**", "**/components/**", "**/systems/**", "**/internal/rules/**", "!**/enemytest/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server
        offline:
          files: ["**/ecs/**", "**/components/**", "**/systems/**", "**/server/game/**", "**/net/wire/**", "**/internal/net/{pack,proto,delta,seen}/**", "**/internal/rules/**", "**/server/replay/**", "**/server/internal/record/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server$
            - pkg: github.com/sortie-engine/sortie/net/client
            - pkg: github.com/sortie-engine/sortie/internal/net/transport
            - pkg: github.com/quic-go
            - pkg: net$
        network:
          files: ["**/net/**", "**/internal/web/*.go", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/ecs$
            - pkg: github.com/sortie-engine/sortie/components
            - pkg: github.com/sortie-engine/sortie/internal/rules
            - pkg: github.com/sortie-engine/sortie/systems
            - pkg: github.com/sortie-engine/sortie/server
        rules: # package systems, which the kits are built on
          files: ["**/internal/rules/**", "**/systems/*.go", "**/systems/internal/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/systems/art
            - pkg: github.com/sortie-engine/sortie/systems/bullet
            - pkg: github.com/sortie-engine/sortie/systems/choice
            - pkg: github.com/sortie-engine/sortie/systems/enemy
            - pkg: github.com/sortie-engine/sortie/systems/hud
            - pkg: github.com/sortie-engine/sortie/systems/script
            - pkg: github.com/sortie-engine/sortie/systems/ship
            - pkg: github.com/sortie-engine/sortie/systems/stage
            - pkg: github.com/sortie-engine/sortie/systems/terrain
            - pkg: github.com/sortie-engine/sortie/systems/weapon
        transport: # it carries bytes, and knows no message
          files: ["**/internal/net/transport/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie
        below-rooms:
          files: ["**/server/internal/{directory,front,metrics,record}/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server/internal/room
            - pkg: github.com/sortie-engine/sortie/server/internal/matchmaker
        rooms:
          files: ["**/server/internal/room/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server/internal/matchmaker
            - pkg: github.com/sortie-engine/sortie/server/internal/directory
            - pkg: github.com/sortie-engine/sortie/server/internal/front
        server:
          files: ["**/server/**", "!**/server/cli/**", "!**/server/cmd/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server/cli
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^(ecs|components|internal/rules|systems|server/game)/
      - linters: [forbidigo]
        path: _test\.go$
formatters:
  enable: [gofmt]
