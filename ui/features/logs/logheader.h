#pragma once

#include <QWidget>

namespace Podhatch {

// The titles of a log's columns, as one line in the log's own font.
class LogHeader : public QWidget
{
public:
    explicit LogHeader(QWidget *parent);

    void setTitles(const QString &text, int left);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString m_text;
    int m_left = 0;
};

} // namespace Podhatch
