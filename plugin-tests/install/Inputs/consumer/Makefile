app: main.o shape.o
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ -o $@

CPPFLAGS += -MMD
-include *.d
