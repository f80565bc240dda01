import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import type { ImportField } from "../fields.rules";

type Label = (inputs: { currency: string }, options: { locale: Locale }) => string;
type Words = [spellings: string, ...labels: Label[]];

const CODE =
  "code|customer code|client code|customer no|customer id|account|account no|code client|no client|numéro client|réf client|الرمز|رمز العميل|كود العميل|رقم العميل|الكود|client id|client no|compte|no compte|客户代码|客户编号|客户号|客户编码|客戶編號";
const NAME =
  "name|customer name|client name|full name|nom|nom client|nom complet|nom et prénom|nom prénom|الاسم|اسم العميل|اسم الزبون|الاسم الكامل|noms|noms et prénoms|nom et prénoms|prénom et nom|prénom nom|客户名称|客户姓名|姓名|客户名";
const CUSTOMER = "customer|client|العميل|الزبون|客户|客戶|货主";
const PHONE =
  "phone|phone no|tel|tel no|telephone|telephone no|mobile|mobile no|mobile phone|cell|whatsapp|gsm|portable|no téléphone|no tél|الهاتف|رقم الهاتف|الجوال|رقم الجوال|الموبايل|واتساب|التلفون|phone 1|tel 1|telephone 1|mobile 1|contact no|tél portable|电话|手机|联系电话|手机号|手机号码|电话号码|電話";
const NOTES: Words = [
  "notes|note|comment|comments|remarks|remarque|remarques|commentaire|commentaires|observation|observations|ملاحظات|ملاحظة|remark|备注|備註",
  m.label_notes,
];
const CURRENCY: Words = ["ccy|cur|devise|monnaie|العملة|币种|货币|币别"];
/** What is still owed, and what was first billed. A file with one of them only is taken to give what is owed. */
export const BALANCE =
  "balance|opening balance|closing balance|balance due|amount due|total due|due|outstanding|outstanding balance|outstanding amount|remaining|unpaid|owed|amount owed|debt|solde|solde ouverture|solde initial|solde final|solde dû|solde restant|montant dû|dû|reste|reste dû|restant|restant dû|reste à payer|reliquat|impayé|dette|créance|الرصيد|الرصيد الافتتاحي|الرصيد الختامي|المبلغ المستحق|المتبقي|الباقي|المبلغ المتبقي|余额|欠款|未付|未付款|未收|期末余额|期初余额";
const INVOICED =
  "amount|total|total amount|invoice amount|invoice total|invoiced|billed|montant|montant total|montant facture|montant facturé|montant ttc|total ttc|total facture|المبلغ|الإجمالي|المبلغ الإجمالي|قيمة الفاتورة|金额|总金额|应收|应收金额";
const OWNER = {
  customer: [CUSTOMER],
  customer_code: [CODE],
  customer_name: [NAME],
} satisfies Record<string, Words>;

/**
 * What people call each column, in English, French, Arabic and Chinese, besides its own name and our label for it.
 * Case, accents, punctuation, articles and units are ignored. Counts, weights and volumes are in `measure-words.ts`.
 */
export const HEADING_WORDS: { [Kind in keyof ImportField]: Record<ImportField[Kind], Words> } = {
  customers: {
    code: [`${CODE}|ref|référence`, m.customer_code],
    name: [
      `${NAME}|${CUSTOMER}|customers|clients|last name|surname|family name|nom famille|اللقب|اسم العائلة|名称`,
      m.label_name,
    ],
    first_name: ["given name|forename|prénom|prénoms|الاسم الأول|الاسم الشخصي"],
    phone: [PHONE, m.label_phone],
    other_phones: [
      "second phone|phone 2|tel 2|telephone 2|mobile 2|other phone|autre téléphone|هاتف 2|هاتف آخر|电话2",
      m.label_other_phones,
    ],
    email: [
      "email|email address|mail|courriel|adresse email|adresse mail|البريد الإلكتروني|البريد|الإيميل|邮箱|电子邮件",
      m.label_email,
    ],
    type: ["customer type|type client|catégorie|النوع|نوع العميل", m.label_type],
    company: [
      "company name|business|société|entreprise|raison sociale|الشركة|اسم الشركة|dénomination|公司|公司名称",
      m.customer_company,
    ],
    tax_number: ["tax id|vat no|trn|tin|nif|niu|ice|ninea|no fiscal|no tva|الرقم الضريبي", m.company_tax_number],
    location: ["city|town|ville|localité|lieu|المدينة|الموقع|城市", m.label_location],
    country: ["pays|pays résidence|country of residence|البلد|الدولة|国家|國家|国别"],
    address: ["street|adresse|العنوان|地址", m.label_address],
    notes: NOTES,
    base_price: ["rate|price|prix|tarif|prix base|السعر|السعر الأساسي", m.customer_base_price],
    credit_terms_days: [
      "credit terms|credit days|payment terms|délai paiement|jours crédit|مدة الائتمان|مهلة الدفع",
      m.customer_credit_days,
    ],
    language: ["langue|اللغة", m.customer_language],
  },
  shipments: {
    tracking_number: [
      "tracking|shipment no|no suivi|suivi|no expédition|رقم التتبع|رقم الشحنة|运单号",
      m.label_tracking_number,
    ],
    ...OWNER,
    customer_phone: [`${PHONE}|téléphone client|هاتف العميل`],
    origin_port: [
      "origin|from|pol|port of loading|loading port|departure port|origine|départ|port départ|port chargement|port origine|ميناء الشحن|ميناء المغادرة|ميناء التحميل|المنشأ|من|port origin|起运港|装货港|始发港|起運港",
      m.label_origin_port,
    ],
    destination_port: [
      "destination|to|pod|port of discharge|arrival port|arrivée|port arrivée|port déchargement|port destination|الوجهة|ميناء الوصول|ميناء التفريغ|إلى|dest|port destination|目的港|卸货港|目的地",
      m.label_destination_port,
    ],
    type: ["cargo type|shipment type|النوع|نوع الشحنة", m.label_type],
    description: [
      "goods|item|items|product|commodity|contents|goods description|description of goods|désignation|marchandise|marchandises|article|libellé|produit|الوصف|البضاعة|الصنف|البيان|وصف البضاعة|product name|item description|item name|goods name|desc|nature|nature marchandise|contenu|品名|货物名称|产品名称|货名|商品名称|中文品名|英文品名|货物描述",
    ],
    quantity: [""],
    units_per_piece: ["packing|pack size|pcb|colisage|التعبئة|装箱数|装箱数量|装箱量|装箱率|入数"],
    weight_kg: [""],
    unit_weight_kg: ["وزن الوحدة|وزن القطعة|وزن الطرد|وزن الكرتون|单重|箱重"],
    volume_cbm: [""],
    unit_volume_cbm: ["حجم الطرد|حجم الكرتون"],
    length_cm: ["length|longueur|long|الطول|l|len|长|长度|長"],
    width_cm: ["width|largeur|larg|العرض|w|宽|宽度|寬"],
    height_cm: ["height|hauteur|haut|الارتفاع|h|高|高度"],
    dimensions: [
      "dimension|dims|size|carton size|measurements|lxwxh|l x w x h|taille|الأبعاد|المقاس|المقاسات|ctn size|carton dimensions|dim|l w h|l l h|lxlxh|l x l x h|size l w h|尺寸|外箱尺寸|箱规|长宽高|纸箱尺寸|包装尺寸",
    ],
    value: ["declared value|valeur|valeur déclarée|القيمة|القيمة المصرح بها|total value|valeur totale|货值|申报价值"],
    currency: CURRENCY,
    category: [
      "cargo category|goods category|catégorie marchandise|catégorie fret|فئة البضائع|التصنيف|类别|品类|货物类别",
      m.item_category,
    ],
    hs_code: ["hs|tariff code|code sh|code douanier|الرمز الجمركي|رمز النظام المنسق|海关编码"],
    vin: ["chassis|chassis no|no châssis|رقم الهيكل|رقم الشاسيه|车架号"],
    marks: [
      "mark|shipping marks|shipping mark|marques|marquage|العلامات|marks no|marks nos|marks and numbers|marks and nos|mark no|marking|العلامة|علامة الشحن|唛头|麦头|嘜頭|客户唛头",
      m.shipment_marks,
    ],
    consignee_name: [
      "consignee|receiver|recipient|destinataire|nom destinataire|المرسل إليه|المستلم|اسم المستلم|收货人",
    ],
    consignee_phone: [
      "consignee tel|receiver phone|téléphone destinataire|tél destinataire|هاتف المرسل إليه|هاتف المستلم|收货人电话",
    ],
    received_on: [
      "date|received|date received|date réception|reçu le|التاريخ|تاريخ الاستلام|日期|入仓日期|收货日期|入库日期|进仓日期",
    ],
  },
  opening_balances: {
    ...OWNER,
    amount: [`${BALANCE}|${INVOICED}`],
    paid: [
      "amount paid|paid amount|payment|payments|received|amount received|deposit|advance|payé|montant payé|déjà payé|total payé|total paid|réglé|montant réglé|règlement|règlements|versé|versement|versements|acompte|avance|encaissé|paiement|paiements|المدفوع|المبلغ المدفوع|المسدد|الدفعات|已付|已收|已付款|已收款|已付金额|已收金额",
    ],
    debit: ["dr|debits|debit amount|debit balance|doit|solde débiteur|solde débit|مدين|رصيد مدين|عليه|借方"],
    credit: ["cr|credits|credit amount|credit balance|avoir|solde créditeur|solde crédit|دائن|رصيد دائن|له|贷方"],
    entry_type: [
      "type|kind|document type|doc type|transaction|transaction type|dr cr|d c|nature|sens|opération|type opération|type pièce|type document|النوع|نوع الحركة|نوع العملية|نوع المستند|类型|单据类型|业务类型|借贷|方向",
    ],
    status: ["payment status|state|statut|état|situation|الحالة|حالة الدفع|状态"],
    currency: CURRENCY,
    issue_date: ["date|invoice date|as of|date facture|date émission|التاريخ|تاريخ الفاتورة|تاريخ الإصدار|日期"],
    due_date: ["échéance|date échéance|تاريخ الاستحقاق|الاستحقاق|到期日"],
    reference: ["ref|invoice|invoice no|facture|no facture|المرجع|رقم الفاتورة|pièce|no pièce|发票号|单号"],
    notes: NOTES,
  },
};
