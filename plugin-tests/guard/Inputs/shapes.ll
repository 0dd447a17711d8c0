; Two classes that other modules may make, or derive from.

@_ZTV6Circle = constant [1 x ptr] [ptr @_ZN6Circle4areaEv]
@_ZTV6Square = constant [1 x ptr] [ptr @_ZN6Square4areaEv]

define i32 @_ZN6Circle4areaEv(ptr %this) { ret i32 3 }
define i32 @_ZN6Square4areaEv(ptr %this) { ret i32 4 }
