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
      # Imports run one way: ecs, components, systems, server/game, server, server/cli;
      # and net/wire, the protocol, the transport, net/client.
      rules:
        ecs:
          files: ["**/ecs/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/components
            - pkg: github.com/sortie-engine/sortie/systems
        components:
          files: ["**/components/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/systems
        simulation:
          files: ["**/ecs/**", "**/components/**", "**/systems/**", "!**/enemytest/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server
        offline:
          files: ["**/ecs/**", "**/components/**", "**/systems/**", "**/server/game/**", "**/net/wire/**", "**/internal/net/proto/**", "**/internal/net/delta/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server$
            - pkg: github.com/sortie-engine/sortie/net/client
            - pkg: github.com/sortie-engine/sortie/internal/net/transport
            - pkg: github.com/quic-go
            - pkg: net$
        network:
          files: ["**/net/**", "**/internal/net/proto/**", "**/internal/net/delta/**", "**/internal/net/transport/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/ecs$
            - pkg: github.com/sortie-engine/sortie/components
            - pkg: github.com/sortie-engine/sortie/systems
            - pkg: github.com/sortie-engine/sortie/server
        server:
          files: ["**/server/**", "!**/server/cli/**", "!**/server/cmd/**", "!$test"]
          deny:
            - pkg: github.com/sortie-engine/sortie/server/cli
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^(ecs|components|systems|server/game)/
      - linters: [forbidigo]
        path: _test\.go$
formatters:
  enable: [gofmt]
