// ISO 4217's currencies, by the digits of their minor unit. scripts/embed builds the server's table
// from this one. Browsers go by everyday use instead, and would make 150000 HUF a hundred times
// what a payment service charges for it.

const CODES_BY_DIGITS = {
  0: `BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF`,
  2: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP
      BYN BZD CAD CDF CHE CHF CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR
      FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR
      KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR
      MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK
      SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN
      UYU UZS VED VES WST XAD XCD XCG YER ZAR ZMW ZWG ZWL`,
  3: `BHD IQD JOD KWD LYD OMR TND`,
  4: `CLF UYW`,
};
const USUAL_DIGITS = 2;

const DIGITS = new Map(Object.entries(CODES_BY_DIGITS).flatMap(([digits, codes]) =>
  codes.split(/\s+/).map((code) => [code, Number(digits)])));

/**
 * 2 for CNY, 0 for JPY, 3 for KWD.
 * @param {string} currency
 */
export function minorDigits(currency) {
  return DIGITS.get(currency) ?? USUAL_DIGITS;
}
