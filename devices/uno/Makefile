# make                                   builds every profile into build/<profile>.hex
# make upload PROFILE=senso PORT=/dev/ttyACM0
ARDUINO ?= /usr/share/arduino/hardware/arduino/avr
OUT ?= build
PROFILE ?= senso
PORT ?= /dev/ttyACM0
PROFILES := senso pong snake seega

CORE := $(ARDUINO)/cores/arduino
CORE_SOURCES := main.cpp abi.cpp hooks.c wiring.c wiring_analog.c wiring_digital.c wiring_shift.c \
	HardwareSerial.cpp HardwareSerial0.cpp Print.cpp Tone.cpp
CORE_OBJECTS := $(CORE_SOURCES:%=$(OUT)/core/%.o)

# Debian's avr-gcc lacks DECIMAL_DIG, which the core uses.
FLAGS := -mmcu=atmega328p -Os -flto -ffunction-sections -fdata-sections -DF_CPU=16000000L -DARDUINO=10819 \
	-DDECIMAL_DIG=__DECIMAL_DIG__ -I$(CORE) -I$(ARDUINO)/variants/standard
CXXFLAGS := $(FLAGS) -std=gnu++11 -fno-exceptions -fno-threadsafe-statics
WARNINGS := -Wall -Wextra -Wshadow -Werror

.PHONY: all upload clean
.SECONDARY:

all: $(PROFILES:%=$(OUT)/%.hex)

upload: $(OUT)/$(PROFILE).hex
	avrdude -p atmega328p -c arduino -b 115200 -P $(PORT) -D -U flash:w:$<:i

clean:
	rm -rf $(OUT)/core $(PROFILES:%=$(OUT)/%.*)

$(OUT)/%.hex: $(OUT)/%.elf
	avr-objcopy -O ihex -R .eeprom $< $@

$(OUT)/%.elf: $(OUT)/%.o $(CORE_OBJECTS)
	avr-g++ $(FLAGS) -Wl,--gc-sections $^ -o $@
	@avr-size $@

$(PROFILES:%=$(OUT)/%.o): $(OUT)/%.o: uno.ino profile.h $(wildcard src/*.h) | $(OUT)/core
	avr-g++ $(CXXFLAGS) $(WARNINGS) -DBUILD=$(shell echo $* | tr a-z A-Z) -x c++ -c $< -o $@

$(OUT)/core/%.cpp.o: $(CORE)/%.cpp | $(OUT)/core
	avr-g++ $(CXXFLAGS) -c $< -o $@

$(OUT)/core/%.c.o: $(CORE)/%.c | $(OUT)/core
	avr-gcc $(FLAGS) -std=gnu11 -c $< -o $@

$(OUT)/core:
	mkdir -p $@
