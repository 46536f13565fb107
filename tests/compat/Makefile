# Builds 1.0.0 for .ci/compat, in a folder that holds its tree. Its programs link libgridfit.so.1
# with no run path, so LD_LIBRARY_PATH says whose library they run on.
here := $(dir $(lastword $(MAKEFILE_LIST)))
CFLAGS := -std=c11 -O1 -w -ffp-contract=off -D_XOPEN_SOURCE=700 -Iinclude -Itests \
	$(shell pkg-config --cflags cmocka libpng json-c)
LDLIBS := -Wl,--as-needed $(shell pkg-config --libs cmocka libpng json-c) -pthread -lm

objects = $(patsubst %.c,%.o,$(wildcard $(1)))
library := lib/libgridfit.so.1
reading := $(shell grep -lE 'gridfit_\w+_parse|gridfit_reader_|support/calls.h' \
	tests/unit/*.c tests/property/*.c)
tests := $(basename $(sort $(wildcard tests/property/*.c tests/cli/tools/*.c) $(reading)))
fuzzers := $(addprefix tests/fuzz/,netpbm shapes weights)
examples := $(basename $(wildcard examples/*.c))

all: $(library) $(tests) $(fuzzers) $(examples) bin/gridfit bin/answers bin/reread reading.txt

# The readers take other names, and capture.c stands in their place.
captured := shape_parse set_parse board_parse weights_parse \
	$(addprefix reader_,create load free integer size shape weights end)
sources := $(filter-out src/cli/%,$(wildcard src/*/*.c))
library.c:
	printf '#include "%s"\n' $(sources) >$@
library.o: CFLAGS += -Isrc -fPIC -fno-semantic-interposition \
	$(foreach name,$(captured),-Dgridfit_$(name)=released_$(name))
$(library): library.o $(here)capture.c
	mkdir -p lib bin
	$(CC) $(CFLAGS) -fPIC -shared -Wl,-soname,$(@F) $^ -pthread -o $@

support.a: $(call objects,tests/support/*.c tests/reference/*.c)
	$(AR) rc $@ $^
reading.txt:
	printf '%s\n' $(basename $(reading)) >$@

link = $(CC) $(CFLAGS) $^ $(LDLIBS) -o $@
$(tests) $(examples): %: %.o support.a $(library)
	$(link)
$(fuzzers): %: %.o tests/fuzz/replay.o $(library)
	$(link)
bin/gridfit: $(call objects,src/cli/*.c) $(library)
	$(link)
bin/answers: $(call objects,tests/platforms/*.c) support.a $(library)
	$(link)
bin/reread: $(here)reread.c $(library)
	$(link)

# These spend their time in the library.
src/cli/%.o tests/unit/%.o tests/platforms/%.o: CFLAGS += -O0
