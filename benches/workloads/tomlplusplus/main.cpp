// Loads an inventory of services, answers queries on it, edits a copy, and writes it out.
#include "../inputs.h"

#include <toml++/toml.h>

#include <sstream>

static void audit(const toml::table &inventory, Checksum &checksum) {
  for (const toml::node &node : *inventory["service"].as_array()) {
    const toml::node_view service(node);
    if (!service["enabled"].value_or(false))
      continue;
    checksum.add(service["name"].value_or(std::string_view()));
    checksum.add(service["port"].value_or(80) + service["limits"]["memory"].value_or(0));
    checksum.add(static_cast<int>(service["weight"].value_or(1.0)));
    for (const toml::node &delay : *service["retry_after"].as_array())
      checksum.add(delay.value_or(0));
    for (const toml::node &tag : *service["tags"].as_array())
      checksum.add(tag.value_or(std::string_view()));
  }
}

int main(int argc, char **argv) {
  const std::string text = serviceInventory(100);
  Checksum checksum;
  for (int load = repetitions(argc, argv); load > 0; --load) {
    const toml::table inventory = toml::parse(text);
    for (int query = 0; query < 20; ++query)
      audit(inventory, checksum);

    toml::table edited = inventory;
    checksum.add(edited == inventory);
    for (toml::node &service : *edited["service"].as_array())
      service.as_table()->insert_or_assign("revision", load);

    std::ostringstream out;
    out << edited << toml::json_formatter(edited);
    checksum.add(out.str());
  }
  checksum.print();
}
