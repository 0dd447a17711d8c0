// A program with each kind of dispatch. It includes nothing, so that it builds fast for any target.
struct Entry {
  virtual ~Entry() {}
  virtual long amount(long day) const = 0;
};
struct Audited {
  virtual int auditor() const { return 7; }
};
struct Rent : Entry {
  long amount(long day) const override;
};
struct Interest : Audited, Entry {
  long amount(long day) const override;
  long rate = 3;
};

Entry *new_entry(int kind);
long balance(Entry *const *entries, int count);
long audits(Entry *const *entries, int count);
long rounded(Entry *const *entries, int count, long (*round)(long));
long round_down(long amount);
