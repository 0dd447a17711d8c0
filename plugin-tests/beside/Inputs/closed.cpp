// One call for each strategy of LLVM's own whole-program devirtualization.
struct Account {
  virtual int single(int amount) { return amount + fee; }
  virtual int uniform() { return 4; }
  virtual bool unique() { return false; }
  virtual int constant() { return 10; }
  virtual int never_called() { return fee; }
  int fee = 1;
};
struct Savings : Account {
  int uniform() override { return 4; }
  bool unique() override { return true; }
  int constant() override { return 20; }
};
struct Loan : Account {
  int constant() override { return 30; }
};

__attribute__((noinline)) int use_closed(Account *account) {
  return account->single(100) + account->uniform() + account->unique() + account->constant();
}

Account *volatile accounts[] = {new Account, new Savings, new Loan};

int main() {
  return use_closed(accounts[0]) != 115 || use_closed(accounts[1]) != 126 ||
         use_closed(accounts[2]) != 135;
}
