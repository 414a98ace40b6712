package host

// Intangible is a world's resource. While it is true nothing touches anything, as a trace needs.
type Intangible bool
