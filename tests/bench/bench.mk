# make bench   times collide beside its peers; see docs/performance.md.
#   PEERS=DIR        a prefix whose bin/ has geosop, geos-config and a python with Shapely 2 and orjson
#   CORPUS=DIR       the folder that holds games/, godot/ and jumps/, to time real games
#   OLDER=PROGRAM    an earlier collide, to time beside this one on that game
#   SECTIONS='a b'   only these parts

BENCH = $(BUILD)/bench
PEER_PATH = $(if $(PEERS),PATH='$(abspath $(PEERS))/bin':"$$PATH")
GEOS_LIBS = $(shell $(PEER_PATH) geos-config --clibs 2>/dev/null)
GEOS_FLAGS = $(shell $(PEER_PATH) geos-config --cflags) $(GEOS_LIBS) \
	$(if $(PEERS),-Xlinker -rpath -Xlinker '$(abspath $(PEERS))/lib')
BOX2D_FLAGS = $(shell $(PKG_CONFIG) --cflags --libs box2d 2>/dev/null)
BENCH_CC = $(CC) $(ALL_CFLAGS) $(LDFLAGS)

.PHONY: bench
bench: all
	@mkdir -p $(BENCH) && rm -f $(BENCH)/peer_geos $(BENCH)/in_memory $(BENCH)/motion_peer_box2d
	$(BENCH_CC) -o $(BENCH)/timer tests/bench/timer.c
	$(if $(GEOS_LIBS),$(BENCH_CC) -o $(BENCH)/peer_geos tests/bench/peer_geos.c \
		tests/bench/wkt_file.c $(GEOS_FLAGS) -lm)
	$(if $(GEOS_LIBS),$(BENCH_CC) -o $(BENCH)/in_memory tests/bench/in_memory.c \
		tests/bench/wkt_file.c $(BUILD)/libcollide.a $(GEOS_FLAGS) -lm)
	$(if $(BOX2D_FLAGS),$(CXX) -O2 -std=c++17 -DNDEBUG $(CPPFLAGS) $(LDFLAGS) \
		-o $(BENCH)/motion_peer_box2d tests/bench/motion_peer_box2d.cpp $(BOX2D_FLAGS))
	$(PEER_PATH) CORPUS='$(CORPUS)' OLDER='$(OLDER)' python3 -B tests/bench/run.py $(BUILD) $(SECTIONS)
