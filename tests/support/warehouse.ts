import { CARTONS } from "./records";

/** The scanner's calls, as the company's admin unless another client is given. */
export function warehouseOf(company, client = company.admin) {
  return {
    receive: async (quantity, fields = {}) =>
      client.post(
        "/admin/drop-offs",
        await company.shipmentInput({ items: [{ ...CARTONS, quantity, weight_kg: 25 * quantity }], ...fields }),
      ),
    scan: (container, action, { barcode }, fields = {}) =>
      client.try.post(`/admin/containers/${container.id}/scans`, { barcode, action, ...fields }),
    finish: (container) => client.post(`/admin/containers/${container.id}/stripping/finish`, {}),
    mark: (piece, what) => client.try.post(`/admin/pieces/${piece.id}/${what}`, { reason: "Searched twice" }),
    piecesOf: async (id) => (await client.get(`/shipments/${id}/pieces`)).pieces,
    statusOf: async (id) => (await client.get(`/shipments/${id}`)).status,
  };
}

export const GUANGZHOU = {
  name: "广州白云仓",
  port: "CNCAN",
  language: "zh",
  address: "广东省广州市白云区示例路88号 3号仓",
  contact_name: "收货部",
  phone: "020 0000 0000",
  hours: "周一至周六 9:00–18:00",
};
