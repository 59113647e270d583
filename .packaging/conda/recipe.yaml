package:
  name: worldc
  version: 0.2.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script: build.sh
  dynamic_linking:
    overlinking_behavior: error

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.25
    - ninja
    - pkg-config
    - python
  host:
    - capnproto
    - cli11
    - draco
    - fast_float
    - fmt
    - icu
    - libjpeg-turbo
    - libpng
    - libtree-sitter
    - meshoptimizer
    - nlohmann_json
    - sleef
    - tomlplusplus
    - utfcpp
    - xerces-c
    - xxhash
    - zlib
    - zstd
  run:
    - ${{ pin_compatible('meshoptimizer', upper_bound='x.x') }}
  ignore_run_exports:
    # These are compiled in, or needed only by libpng.
    from_package: [libtree-sitter, xxhash, zlib]

tests:
  - script:
      - worldc check $PREFIX/share/worldc/samples/valley
      - worldc build $PREFIX/share/worldc/samples/valley/valley.veml -o valley.world
      - worldc run valley.world --seconds 1

about:
  summary: A validator and compiler for 3D worlds in VEML and XML3D
  license: MIT
  license_file:
    - LICENSE
    - third-party-notices.txt
