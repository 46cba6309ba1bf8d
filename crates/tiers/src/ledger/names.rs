//! The usual names of a ledger's columns.
//!
//! Each role has ranks of names between commas. A later rank is tried only if no column has a name
//! of an earlier one, and two columns in one rank are for the user to choose between.

use super::role::Role;

const CUSTOMER: &[&str] = &[
    "customer id,customer,customer number,customer no,customer code,cust id,client id,client,member id,\
     member,member number,member no,user id,user,buyer id,buyer,email,email address,customer email,\
     buyer email,고객,고객 id,고객번호,고객 아이디,회원,회원 id,회원번호,회원 아이디,아이디,이메일",
    "customer name,client name,member name,buyer name,username,billing email,고객명,회원명,구매자,\
     구매자명,주문자,주문자명",
    "name,이름,성명",
];

const DATE: &[&str] = &[
    "date,created at,created,created date,date created,order date,ordered at,invoice date,purchase date,\
     purchased at,transaction date,trans date,sale date,payment date,timestamp,date time,거래일시,거래일,\
     거래일자,이용일,이용일시,이용일자,결제일시,결제일자,구매일,구매일시,구매일자,주문일,주문일시,주문일자,\
     사용일,사용일시,사용일자,승인일,승인일시,승인일자,날짜,일자,일시",
    // On a card statement 결제일 is the day of the bill, and another column has the purchase.
    "paid at,processed at,date paid,booking date,posting date,post date,posted date,completed date,datum,buchungstag,\
     결제일,충전일,충전일시,충전일자",
    "day,period",
    "month,time,when",
];

const UNIT_PRICE: &str =
    "unit price,price,item price,price each,price per unit,unit cost,lineitem price,단가,가격";

const AMOUNT: &[&str] = &[
    "amount,total,total amount,order total,order amount,grand total,total price,line total,amount paid,\
     transaction amount,purchase amount,spend,spent,amount spent,금액,이용금액,결제금액,거래금액,구매금액,\
     사용금액,승인금액,주문금액,합계금액,총금액,총결제금액,합계,총액",
    "sales,revenue,gross,net sales,net amount,debit,debit amount,paid out,money out,withdrawal,withdrawals,\
     betrag,출금,출금액,출금금액,찾으신금액,충전금액,사용캐시",
    UNIT_PRICE,
    "cost,value,payment,subtotal",
];

const QUANTITY: &[&str] =
    &["quantity,qty,lineitem quantity,quantity ordered,units,수량,구매수량,주문수량"];

const REFUND: &[&str] = &[
    "amount refunded,refunded amount,refund amount,total refunded,refund,refunds,환불금액,환불액,취소금액",
];

const CURRENCY: &str = "currency,currency code,통화,통화코드";

const STATUS: &str = "status,financial status,payment status,order status,transaction status,transaction type,\
     type,구분,상태,결제상태,주문상태,거래상태,승인상태,처리상태,승인구분,거래구분,취소여부,취소상태,취소구분,\
     취소일,취소일자,환불여부,매입구분,입출금구분,debit credit,credit debit,dr cr,cr dr,refunded,voided,\
     cancelled,canceled,cancelled at,canceled at";

const ORDER: &str = "order,order id,order number,order no,invoice,invoice id,invoice number,invoice no,\
     receipt id,receipt number,주문번호";

fn split(names: &'static str) -> Vec<&'static str> {
    names.split(',').collect()
}

pub fn ranks(role: Role) -> impl Iterator<Item = Vec<&'static str>> {
    let ranks = match role {
        Role::Customer => CUSTOMER,
        Role::Date => DATE,
        Role::Amount => AMOUNT,
        Role::Quantity => QUANTITY,
        Role::Refund => REFUND,
    };
    ranks.iter().copied().map(split)
}

pub fn unit_price() -> Vec<&'static str> {
    split(UNIT_PRICE)
}

pub fn currency() -> Vec<&'static str> {
    split(CURRENCY)
}

pub fn status() -> Vec<&'static str> {
    split(STATUS)
}

pub fn order() -> Vec<&'static str> {
    split(ORDER)
}
