"""Spanish, Portuguese, French, German, Italian, Russian, Turkish and a little of others, as in `english`."""

NAMES = {
    "document": """traspaso; passation; übergabe; contexto activo; contexto ativo; contexte actif; активный контекст;
        передача; handoff de sesión; passagem; checkpoint da sessão""",
    "objective": """objetivos; objectifs; but; ziel; ziele; aufgabe; obiettivo; цель; цели; задача; текущая задача;
        hedef""",
    "summary": "resumen; contexto; resumo; contexte; zusammenfassung; kontext; riepilogo; резюме; контекст",
    "status": "estado; estado actual; estado atual; statut; état; aktueller stand; stato; статус; текущий статус",
    "branch": "rama; rama actual; branch atual; branche; zweig; ramo; ветка; текущая ветка",
    "saved_at": """fecha; última actualización; actualizado; última atualização; atualizado; atualizado em; data;
        dernière mise à jour; mis à jour; datum; stand; aktualisiert; letzte aktualisierung; ultimo aggiornamento; дата;
        обновлено; последнее обновление; дата обновления""",
    "project": "proyecto; projeto; projet; projekt; progetto; проект",
    "next_action": """próxima acción; siguiente acción; próxima ação; prochaine action; nächste aktion;
        следующее действие""",
    "remaining": """pendientes; próximos pasos; siguiente; pendentes; próximos passos; à faire; prochaines étapes;
        offen; nächste schritte; da fare; prossimi passi; осталось; следующие шаги; далее; запланировано""",
    "completed": "hecho; completado; feito; concluído; fait; terminé; erledigt; fatto; сделано; выполнено; готово",
    "decisions": "decisiones; decisões; décisions; entscheidungen; decisioni; решения",
    "validation": "pruebas; testes; vérification; тесты; проверка",
    "blockers": "bloqueos; bloqueantes; bloqueios; blocages; blocchi; блокеры",
    "risks": "riesgos; riscos; risques; risiken; rischi; риски; важно",
    "notes": "notas; remarques; notizen; заметки",
}

CUES = {
    "unverified": "no verificado; sin verificar; não verificado; não foi verificado; non vérifié; не проверено",
    "needs_person": """esperando; aguardando; en attente de; wartet auf; уточнить; ждёт решения; decisione aperta;
        decisioni aperte; offene entscheidungen; decisiones pendientes; decisões pendentes; décisions en attente""",
    "files": "archivos; ficheros; arquivos; ficheiros; fichiers; dateien; файлы",
    "blockers": """bloqueos; bloqueantes; bloqueadores; bloqueado; bloqueios; blocages; bloquants; blockiert; blocchi;
        блокеры; блокировки; bloqueo; bloqueio; blocage; engeller; kendala; blokery; impedimentos; impedimento;
        obstáculos; bloccanti; hindernisse""",
    "remaining": """pendiente; pendientes; próximo; próximos; próxima; próximas; siguiente; siguientes; falta;
        por hacer; restante; restantes; pendente; pendentes; pendências; a fazer; prochaine; prochaines; à faire; reste;
        restant; nächste; nächster; naechste; offene punkte; offene aufgaben; ausstehend; noch zu; noch offen; da fare;
        prossimi; prossimo; следующие; следующий; следующая; следующей; осталось; дальше; оставшиеся; не сделано;
        предстоит; не доделано; первые шаги; что делать; primeros pasos; primeiros passos; a seguir; sonraki; sıradaki;
        kalan; yapılacaklar; que sigue; que viene; queda; quedan; faltan; faltam; faltante; pendência; em aberto;
        o que vem; futuro; futuros; futuras; en suspens; restants; la suite; à venir; suivantes; points ouverts;
        als nächstes; verbleibende; zu tun; offene; ausblick; rimanenti; in sospeso; prossime; планы; на будущее;
        отложено; bekleyen; bekleyenler; açık işler; tiếp theo; còn lại; cần làm; chưa làm; selanjutnya; berikutnya;
        belum; następne; do zrobienia; pozostało; volgende; te doen; nästa; наступні; залишилось; successivi;
        successive; seguenti; aperti; da completare; en attente; à appliquer; à traiter; pistes; por resolver;
        por implementar; a implementar; puntos abiertos; temas abiertos; pontos abertos; noch fehlt; fehlt; geplant;
        open punten; openstaande; openstaand; vervolg; vervolgstappen; nog te; kolejne; otwarte; план действий; очередь;
        открытые задачи; доделать; kalanlar; yapılacak; öncelikler; приоритеты; prioridades; priorités; prioritäten;
        запланировано; нужно сделать; надо сделать; что нужно; не реализовано; recomendaciones; recomendações;
        recommandations; empfehlungen; рекомендации; mejoras futuras; acciones requeridas; por verificar; a verificar;
        à vérifier; zu prüfen; nicht erledigt; sin hacer; não feito; priorità; nächstes; nächsten; naechster; naechstes;
        offen bleibt; offen ist; was offen; vorgehensvorschlag; prochain; prochains; aperto; aperte; azioni manuali;
        precisa fazer; henüz; yapılmamış; eksik; nog moet; prioritats; manca; mancanti; por definir; umzusetzende;
        da creare; à clarifier; encore nécessaires""",
    "in_progress": """en curso; en progreso; em andamento; em progresso; en cours; in arbeit; in corso; в работе;
        в процессе; em voo""",
    "decisions": """decisiones; decisión; acuerdos; decisões; decisão; escolhas; décisions; décision; choix;
        entscheidungen; entscheidung; festlegungen; decisioni; scelte; решения; договорённости; kararlar; karar;
        quyết định; keputusan; decyzje; beslissingen; besluiten; beslut; рішення; decidido; acordado; решили;
        bewusst nicht; fuori scope; fuera de alcance; fora do escopo; hors périmètre; decisione; beschlossen;
        entschieden""",
    "risks": """riesgos; advertencias; cuidado; restricciones; trampas; no hacer; riscos; cuidados; armadilhas; atenção;
        risques; pièges; attention; contraintes; risiken; achtung; fallstricke; stolperfallen; wichtige hinweise;
        rischi; attenzione; риски; ограничения; грабли; подводные камни; не делать; предупреждения; не трогать; важно;
        no tocar; não fazer; não mexer; importante; riskler; dikkat; limites; limitaciones; limitações; limitazioni;
        einschränkungen; reglas; regras; regeln; vincoli; правила; à éviter; à savoir; deuda técnica; dette technique;
        ne pas; vigilance; dattention; avertissements; avisos; ojo; precauciones; alertas; pegadinhas; warnungen;
        vorsicht; zu beachten; nicht tun; stolpersteine; avvertenze; trappole; нюансы; внимание; осторожно; нельзя;
        ловушки; no repetir; não repetir; não refazer; no rehacer; nicht wiederholen; не повторять; evitar; éviter;
        vermeiden; evitare; a tener en cuenta; consideraciones; considerações; restrições; dívida técnica;
        technische schulden; техдолг; технический долг; tuzaklar; uyarılar; kısıtlar; yapılmayacaklar;
        tekrarlanmayacaklar; lưu ý; rủi ro; cảnh báo; cạm bẫy; risiko; peringatan; jangan; ryzyka; pułapki; uwagi;
        valkuilen; let op; risker; ризики; risicos; waarschuwingen; aandachtspunten; beperkingen; ograniczenia;
        accorgimenti; non fare; insidie; yapma; tekrarlanmayacak; dokunma; uyarı; tuzak; warnung; échouées; échoués;
        deuda; dette; fallen; kaputtgehen; proibições; proibido; prohibido; prohibiciones; interdit; interdits;
        verboten; divieti; piège; armadilha; inegociáveis; ne módosíts; à préserver; leitplanken; was nicht""",
    "learnings": """lecciones; aprendizajes; lições; aprendizados; leçons; erkenntnisse; lezioni; уроки;
        проблемы и решения; problemas y soluciones; problemas e soluções; problèmes et solutions; probleme und lösungen;
        catatan penting; note operative; notes additionnelles; observações; observaciones; rappels; hinweise;
        arbeitsweise; vorgaben; umgebung; notas; belangrijk""",
    "completed": """hecho; se hizo; completado; completadas; completados; realizado; cambios; logros; feito; concluído;
        concluídas; mudanças; alterações; fait; terminé; réalisé; accompli; changements; erledigt; abgeschlossen;
        änderungen; gemacht; fatto; completato; modifiche; сделано; сделали; выполнено; выполненные; завершено;
        изменения; o que mudou; qué cambió; что изменилось; tamamlanan; yapılanlar; été construit; đã làm; hoàn thành;
        selesai; zrobione; ukończone; gedaan; зроблено; исправленные; исправлено; решённые; решенные; решённая;
        реализовано; реализованные; corregidos; resueltos; corrigidos; resolvidos; corrigés; résolus; behoben; behobene;
        gelöste; risolti; implementado; entregue; entregado; livrées; livré; consegnati; gebaut; passiert;
        naprawione""",
    "issues": """errores; problemas; preguntas; perguntas; problèmes; problemes; probleme; fragen; problemi; проблемы;
        вопросы; баги; bekannte fehler; offene fragen; dudas; dúvidas; sorunlar; vấn đề; masalah; problemy; bekend;
        bekende; problemen; criticità; fallos; falhas; incidencias; anomalies; известные; znane; vragen; problema""",
    "resume": "retomar; continuar; reanudar; reprendre; reprise; fortsetzen; riprendere; продолжить",
    "validation": """verificación; validación; pruebas; verificação; validação; testes; vérification; verifikation;
        verifica; проверка; проверки; тесты; teste; vérifications; mesures; verifiche; prüfung; verifizierung;
        validierung; validazione; валидация; верификация; verificado; vérifié; geprüft; проверено; doğrulama; testler;
        kiểm thử; verifikasi; pengujian; testy; weryfikacja; evidências; evidencias; evidencia; comprobaciones;
        verificaciones; verificações; validações; nachweise; тестирование; сборка; verificatie; getest; getestet;
        testato; probado; testado; doğrulandı; doğrulanan; validadas; validaciones; validacions; validazioni;
        resultados de; validé""",
    "progress": "progreso; progresso; avancement; fortschritt; прогресс",
    "objective": "objetivo; objetivos; foco; enfoque; objectif; ziel; fokus; obiettivo; цель; фокус",
    "summary": """resumen; estado; resumo; état; zusammenfassung; stand; stato; состояние; статус; итог; durum; özet;
        wo wir stehen; onde paramos; onde estamos; dónde estamos; où on en est""",
    "reference": "solución de problemas; solução de problemas; dépannage; fehlerbehebung; как запустить",
}

VALUES = {
    "none": """ninguno; ninguna; nada; nenhum; nenhuma; aucun; aucune; rien; néant; keine; keiner; nichts; nessuno;
        nessuna; нет; отсутствуют; yok; brak; geen; inga; không có; tidak ada""",
    "done": """hecho; completado; resuelto; corregido; feito; concluído; resolvido; corrigido; fait; terminé; résolu;
        corrigé; erledigt; fertig; gelöst; behoben; fatto; risolto; готово; сделано; выполнено; решено; исправлено""",
    "open": "pendiente; pendente; à faire; offen; da fare; не начато",
    "in_progress": "en curso; en progreso; em andamento; en cours; in arbeit; in corso; в работе; в процессе",
    "blocked": "bloqueado; bloqué; blockiert; bloccato; заблокировано",
    "pass": "aprovado; aprobado; pasa; passou; réussi; bestanden; пройдено",
    "fail": "falla; falhou; échec; fehlgeschlagen; упал",
}

COLUMNS = {
    "state": "estado; resultado; statut; résultat; ergebnis; stato; статус; результат",
    "command": "comando; commande; befehl; команда",
}
