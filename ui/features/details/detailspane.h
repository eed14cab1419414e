#pragma once

#include "core/resources/pageloader.h"
#include "core/usage/objectusage.h"
#include "ui/commands/desk.h"

namespace Podhatch {

class PageButtons;
class PageView;

// The page of the selected object: its name, its commands, and what its kind has to say.
class DetailsPane : public QWidget
{
    Q_OBJECT
    Q_PROPERTY(QString plainText READ plainText)

public:
    explicit DetailsPane(Desk &desk, QWidget *parent = nullptr);
    ~DetailsPane() override;

    void showSelection(const TableSelection &selection);
    QString plainText() const;

signals:
    void objectRequested(const Podhatch::ObjectRef &object);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void followSelection();
    void drawHead();
    void drawPage();
    void followPrometheus();
    void follow(const PageLink &link);
    void copyKey(const QString &name);

    Desk &m_desk;
    TableSelection m_selection;
    PageView *m_head;
    PageButtons *m_buttons;
    PageView *m_page;
    std::unique_ptr<PageLoader> m_loader;
    std::unique_ptr<ObjectUsage> m_usage; // It comes and goes with the loader.
    HistoryRange m_range;
    QSet<QString> m_lastingFolds;
    QTimer m_loadingTimer; // A quick answer should not be preceded by a flash of "Loading".
};

} // namespace Podhatch
