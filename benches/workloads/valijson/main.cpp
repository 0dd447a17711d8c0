// Validates a stream of orders, some of them wrong, against a JSON schema.
#include "../support.h"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include <vector>

using valijson::adapters::NlohmannJsonAdapter;

static const char orderSchema[] = R"({
  "type": "object",
  "required": ["id", "customer", "items"],
  "properties": {
    "id": {"type": "integer", "minimum": 1},
    "status": {"enum": ["open", "paid", "shipped"]},
    "customer": {
      "type": "object",
      "required": ["name"],
      "properties": {
        "name": {"type": "string", "minLength": 3, "maxLength": 40},
        "age": {"anyOf": [{"type": "null"}, {"type": "integer", "minimum": 0}]}
      }
    },
    "items": {
      "type": "array",
      "minItems": 1,
      "items": {
        "type": "object",
        "required": ["sku", "price"],
        "additionalProperties": false,
        "properties": {
          "sku": {"type": "string", "maxLength": 16},
          "quantity": {"type": "integer", "minimum": 1, "maximum": 240},
          "price": {"type": "number", "minimum": 0}
        }
      }
    },
    "scores": {"type": "array", "maxItems": 8, "items": {"type": "number", "maximum": 248}}
  }
})";

static std::string order(Random &random) {
  std::string text = random.fill(R"({"id": #, "status": "paid", "scores": [#, #, #, #, #],)"
                                 R"("customer": {"name": "$ $", "age": #}, "items": [)");
  for (unsigned items = 1 + random.below(5); items > 0; --items)
    text += random.fill(R"({"sku": "$-#", "quantity": #, "price": #.25},)");
  text.back() = ']';
  return text + "}";
}

int main(int argc, char **argv) {
  const auto schemaDocument = nlohmann::json::parse(orderSchema);
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(schemaDocument), schema);

  Random random;
  std::vector<nlohmann::json> orders(200);
  for (nlohmann::json &document : orders)
    document = nlohmann::json::parse(order(random));

  valijson::Validator validator;
  long accepted = 0, errors = 0;
  for (int pass = repetitions(argc, argv); pass > 0; --pass) {
    for (const nlohmann::json &document : orders) {
      const NlohmannJsonAdapter adapter(document);
      valijson::ValidationResults reasons;
      if (validator.validate(schema, adapter, nullptr))
        ++accepted;
      else if (!validator.validate(schema, adapter, &reasons))
        errors += reasons.numErrors();
    }
  }
  std::printf("%ld accepted, %ld errors\n", accepted, errors);
}
