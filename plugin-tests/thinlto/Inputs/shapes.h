struct Shape {
  virtual int area() const = 0;
};

Shape *new_shape(int kind, int size);
int total_area(Shape *const *shapes, int count);
