import { printFigure, type Printed, type PrintOrder } from "@/components/charts/print/print-figure";
import { defineJob } from "../define-job";

/** Prints a figure. With none, it only loads the libraries, which takes longer than printing. */
export default defineJob<PrintOrder | null, Printed | null>(async (order) => order && printFigure(order));
