// Loads an inventory of services and reads typed settings, each through a dynamic_cast.
#include "../inputs.h"

// cpptoml.h uses std::numeric_limits without including it.
#include <limits>

#include <cpptoml.h>

static void readSettings(const cpptoml::table &service, Checksum &checksum) {
  if (!service.get_as<bool>("enabled").value_or(false))
    return;
  checksum.add(service.get_as<std::string>("name").value_or(""));
  checksum.add(service.get_as<int>("port").value_or(80));
  checksum.add(static_cast<int>(service.get_as<double>("weight").value_or(1)));
  const auto limits = service.get_table("limits");
  checksum.add(limits->get_as<int>("memory").value_or(0));
  checksum.add(static_cast<int>(limits->get_as<double>("cpu").value_or(0)));
  const auto delays = service.get_array_of<int64_t>("retry_after");
  for (int64_t delay : *delays)
    checksum.add(delay);
  const auto tags = service.get_array_of<std::string>("tags");
  for (const std::string &tag : *tags)
    checksum.add(tag);
}

int main(int argc, char **argv) {
  const std::string text = serviceInventory(100);
  Checksum checksum;
  for (int load = repetitions(argc, argv); load > 0; --load) {
    std::istringstream in(text);
    const auto services = cpptoml::parser(in).parse()->get_table_array("service");
    for (int query = 0; query < 50; ++query)
      for (const auto &service : *services)
        readSettings(*service, checksum);
  }
  checksum.print();
}
