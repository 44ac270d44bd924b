"""The commonest headings in Arabic, Persian, Hebrew, Greek and more of Europe's languages, as in `english`."""

CUES = {
    "blockers": "العوائق; المعوقات; موانع; חסמים; εμπόδια; blokátory; blocaje; blokkolók; esteet; blokkere; bloquejos",
    "remaining": """المتبقي; المتبقية; التالية; القادمة; المطلوب; المعلقة; بعدی; باقی; הבאים; הבא; נשאר; פתוחות;
        επόμενα; εκκρεμότητες; další kroky; zbývá; ďalšie kroky; următori; de făcut; következő; hátralévő; teendők;
        seuraavat; seuraavaksi; næste; neste; gjenstår; återstår; propers; pendents; sljedeći; sledeći; preostalo;
        növbəti; keyingi; פתוח; פתוחים""",
    "decisions": """القرارات; قرارات; تصمیمات; החלטות; αποφάσεις; rozhodnutí; rozhodnutia; decizii; döntések; päätökset;
        beslutninger; odluke; qərarlar; qarorlar""",
    "risks": """المخاطر; مخاطر; تحذيرات; تنبيهات; القيود; هشدارها; סיכונים; אזהרות; κίνδυνοι; προσοχή; rizika; pozor;
        omezení; riscuri; atenție; kockázatok; figyelem; riskit; varoitukset; risici; faldgruber; fallgruver;
        fallgropar; riscs; rizici; zamke; risklər; diqqət; כללי עבודה""",
    "completed": """المنجز; إنجازه; الإنجازات; انجام شده; הושלם; בוצע; ολοκληρώθηκε; hotovo; dokončeno; finalizat; kész;
        elkészült; tehty; færdigt; ferdig; gjort; urađeno; završeno; bajarildi""",
    "issues": "المشاكل; مشاكل; مشکلات; בעיות; προβλήματα; problémy; problémák; ongelmat; problemer; problemlər",
    "validation": """الاختبارات; التحقق; בדיקות; δοκιμές; ověření; verificare; ellenőrzés; tesztek; testit; verifiering;
        testovi; provjera; yoxlama""",
}
