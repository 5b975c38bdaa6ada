// Mesa and X11 keep allocations in their globals until exit. After dlclose() LeakSanitizer would
// report those as leaks of an unknown module, which no suppression can name. With the libraries
// still loaded they are reachable, so every other leak is reported and nothing is suppressed.
#ifdef __SANITIZE_ADDRESS__
extern "C" int dlclose(void* /*handle*/) { return 0; }
#endif
