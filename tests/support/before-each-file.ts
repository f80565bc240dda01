// As the server does.
import "zod/compile";
import { sweepers } from "./leftovers";

for (const sweep of sweepers) await sweep();
